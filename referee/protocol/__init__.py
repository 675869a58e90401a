"""The six messages of protocol.md, their encoding and their limits. No sockets."""
