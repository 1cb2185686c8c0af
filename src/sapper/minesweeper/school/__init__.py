"""The school: exercises, lessons and drills. Nothing here does I/O."""
