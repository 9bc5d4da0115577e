"""A bracket's pages, from its entries to its champion."""
