"""The web server: uvicorn, with Django in a pool of threads and the event streams beside it."""
