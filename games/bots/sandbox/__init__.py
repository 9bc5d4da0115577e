"""Uploaded Python, run by a CPython that is compiled to WebAssembly and can call nothing outside itself."""
