"""Adjoin the Spheres. Run `python proj2.py` to play it in a terminal."""

from adjoin import AdjoinTheSpheres

__all__ = ["AdjoinTheSpheres"]

if __name__ == "__main__":
    AdjoinTheSpheres().main_menu()
