"""The bar along the top."""
