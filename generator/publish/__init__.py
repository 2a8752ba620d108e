"""Editions into sites, PDFs and exports."""
