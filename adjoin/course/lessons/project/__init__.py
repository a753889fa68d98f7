"""The exercises, figures and questions of the project "Adjoin the Spheres"."""
