"""The retrieval models of Lim's thesis, and of Lim, Tian and Mulhem's article on events."""
