6 9
x
**** ****
***   ***
**     **
*  x o  *
oxxooxo  
xxoxxooox
gravity: on
about: Room is running out in the pyramid.
puzzle: win in 3
