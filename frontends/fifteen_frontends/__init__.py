"""The built-in frontends, the launcher, and what they share."""
