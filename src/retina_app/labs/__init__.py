"""Labs: reading a teacher's folder, judging goals and answers, and marking copies."""
