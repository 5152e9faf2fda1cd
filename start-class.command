#!/bin/sh
# As start.command, but students on the same network can open Tromino too.
exec sh "$(dirname "$0")/start.command" --class "$@"
