"""Score sheets: cells, then their layout, then a night; and exports."""
