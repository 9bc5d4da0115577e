#!/bin/sh
# Double-click this on a Mac. Finder runs only files that end in .command.
exec sh "$(dirname "$0")/Garbage League.sh"
