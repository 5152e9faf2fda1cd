#!/bin/sh
# Double-click this on macOS. It sets Tromino up the first time, and opens it in the browser.
cd "$(dirname "$0")" || exit
PATH=$PATH:/usr/local/bin:/opt/homebrew/bin
# Plain python3 comes last: on a new Mac it offers to install Apple's tools, whose Python is too old.
for python in python3.13 python3.14 python3.12 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" scripts/start.py "$@"
  fi
done
cat scripts/python-needed.txt
exit 1
