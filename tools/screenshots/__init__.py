"""Draws cells and trains the network that reads screenshots."""
