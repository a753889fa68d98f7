7 9
x
         
         
         
         
         
         
         
gravity: on
about: Connect Four with one more row and two more columns, where known openings stop helping.
