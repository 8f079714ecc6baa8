"""Tables: who sits where, the games stored at them, and what each plays next."""
