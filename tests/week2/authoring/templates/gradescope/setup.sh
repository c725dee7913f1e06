#!/usr/bin/env bash
# Gradescope runs this once, to build its image. The system's Python and its packages stay as
# they are: cs50 goes into a folder of its own.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}

if ! python3 -m pip --version > /dev/null 2>&1; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-pip
fi
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))'; then
    echo "The checks need Python 3.10 or later. Choose Ubuntu 22.04 or later as the image." >&2
    exit 1
fi

python3 -m pip install --upgrade --target "$root/packages" "cs50>=9.4"
