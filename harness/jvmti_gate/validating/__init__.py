"""Running a program under the validator (agents/validator), and reporting what that finds."""
