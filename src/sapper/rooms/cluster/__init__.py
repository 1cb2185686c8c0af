"""Everything that is needed only because several processes can share a database."""
