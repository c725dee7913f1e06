#!/usr/bin/env python3
"""Encrypt a message with a substitution cipher."""

import string
import sys

from cs50 import get_string


def main() -> None:
    # BEGIN SOLUTION cipher
    if len(sys.argv) != 2:
        print("Usage: ./substitution key")
        sys.exit(1)

    key = sys.argv[1]
    if len(key) != 26:
        print("Key must contain 26 characters.")
        sys.exit(1)
    if not (key.isascii() and key.isalpha()):
        print("Key must contain only letters.")
        sys.exit(1)
    if len(set(key.upper())) != len(key):
        print("Key must not contain repeated letters.")
        sys.exit(1)

    try:
        plaintext = get_string("plaintext:  ")
    except UnicodeDecodeError:
        sys.exit("Error: the text is not valid UTF-8")
    if plaintext is None:
        sys.exit("Error: no input")

    print(f"ciphertext: {encrypt(plaintext, key)}")


def encrypt(plaintext: str, key: str) -> str:
    """Return plaintext with each letter swapped for the key's, in the same case."""
    ciphertext = ""
    for character in plaintext:
        if character in string.ascii_uppercase:
            ciphertext += key[ord(character) - ord("A")].upper()
        elif character in string.ascii_lowercase:
            ciphertext += key[ord(character) - ord("a")].lower()
        else:
            ciphertext += character
    return ciphertext
    # END SOLUTION


if __name__ == "__main__":
    main()
