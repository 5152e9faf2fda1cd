"""The lecture: its order and words in `script/`, and what a screen is made of in `screens.py`."""
