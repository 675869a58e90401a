player: main.cpp player.cpp player.hpp board.hpp
	$(CXX) -O2 -o $@ main.cpp player.cpp
