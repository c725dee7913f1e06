#!/usr/bin/env python3
"""Encrypt a message with a substitution cipher."""

import string
import sys

from cs50 import get_string


def main() -> None:
    # BEGIN SOLUTION argument
    # Insist on one argument
    if len(sys.argv) != 2:
        print("Usage: ./substitution key")
        sys.exit(1)
    # END SOLUTION

    # BEGIN SOLUTION key
    # Insist on 26 letters
    key = sys.argv[1]
    if len(key) != 26:
        print("Key must contain 26 characters.")
        sys.exit(1)
    for character in key:
        if character not in string.ascii_letters:
            print("Key must contain only letters.")
            sys.exit(1)

    # Refuse a letter that comes twice, in either case
    capitals = key.upper()
    for letter in capitals:
        if capitals.count(letter) > 1:
            print("Key must not contain repeated letters.")
            sys.exit(1)
    # END SOLUTION

    # BEGIN SOLUTION cipher
    # Get a text and print it encrypted
    plaintext = ask("plaintext:  ")
    ciphertext = encrypt(plaintext, key)
    print(f"ciphertext: {ciphertext}")


def encrypt(plaintext: str, key: str) -> str:
    """Return plaintext with each letter swapped for the key's, in the same case."""
    # Look up each letter in the key by its distance from A, and copy all else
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


def ask(prompt: str) -> str:
    """Return the line typed at prompt, or exit if no line can be read."""
    try:
        answer = get_string(prompt)
    except UnicodeDecodeError:
        sys.exit("Error: the text is not valid UTF-8")
    if answer is None:
        sys.exit("Error: no input")

    # Drop the invisible marks that Windows puts at the start of a file and the end of a line
    return answer.strip("\ufeff\r")


if __name__ == "__main__":
    main()
