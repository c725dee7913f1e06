"""From verdicts to rows, which are saved and regraded."""
