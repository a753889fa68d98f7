"""Publishing: writes a course's editions for students, teachers, Colab, graders and the web."""
