"""Lesson 0: the road ahead."""

from adjoin.course.catalogue import lesson_figure
from adjoin.svg.course_map import course_map

lesson_figure(course_map)
