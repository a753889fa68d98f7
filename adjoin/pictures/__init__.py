"""Draws boards, trees and charts as SVG, formats text as HTML, and shows progress bars."""
