"""Running a case or a program on the mock under many schedules."""
