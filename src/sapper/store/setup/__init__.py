"""Makes a database ready for use: checks it, copies it, and migrates it."""
