"""Sheets, rules pages and spreadsheets, which a rule system describes as data."""
