"""Commands for accounts, signing in, members, teams, extensions, invites and erasure."""
