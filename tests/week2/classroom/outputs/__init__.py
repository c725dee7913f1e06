"""The files that follow from the grades. Each run writes them anew."""
