"""The database as the workers' queue.

`kinds` lists every kind of work. `scheduling` picks the next piece, and `leases` holds it while it is done and has it
tried again if it fails. Work that mostly waits runs in `threads`.
"""
