"""Reading and checking what students' programs print."""
