"""The class page, report.html."""
