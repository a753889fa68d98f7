6 7
x
       
       
o  xo  
x  ox o
x xooxx
xxooxoo
gravity: on
about: On the classic board, look four moves ahead.
puzzle: win in 4
