"""The exercises, in one or more modules a lesson. Model answers are written as a beginner would."""
