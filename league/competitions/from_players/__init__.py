"""What players do for themselves, with a link and no account: answering, reporting results, and signing up."""
