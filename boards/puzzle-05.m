6 7
x
       
       
       
 x    o
oooxoox
oxxoxxx
gravity: on
about: On the classic board, three moves are enough.
puzzle: win in 3
