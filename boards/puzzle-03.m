7 8
x
        
        
        
  *o *  
xx o o x
xo xxo o
*oxxoox*
gravity: on
about: Among the pillars, a block can be a step up.
puzzle: win in 2
