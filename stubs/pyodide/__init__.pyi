"""Pyodide, which exists only in the page and its worker."""
