9 9
x
**  *  **
*x      *
o o      
xoo***   
xo ***   
  x***   
 x       
*       *
**  *  **
about: Round the ring: keep o too busy to use its own pieces.
puzzle: win in 4
