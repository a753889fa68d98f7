5 7
x
       
       
       
       
       
about: Adjoin the Spheres: no gravity, so any empty cell is a move.
