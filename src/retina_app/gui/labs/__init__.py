"""The panel in which a student does a lab, and the teacher's menu."""
