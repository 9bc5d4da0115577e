"""Drawing the tables of one sitting: who sits out, a first layout, and swaps that improve it."""
