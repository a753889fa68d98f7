"""Lesson 0's figure: the map of the course."""

from adjoin.course.declarations import lesson_figure
from adjoin.course.lessons.course_map import course_map

lesson_figure(course_map)
