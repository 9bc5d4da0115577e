"""Uploaded bots, run by interpreters that are compiled to WebAssembly and can call nothing outside themselves."""
