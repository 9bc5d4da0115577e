"""What every part of the site uses: errors, the cache, base models, and the site's address and environment."""
