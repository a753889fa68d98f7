5 7
x
    x  
  oo   
  o x  
 ox    
x      
about: No gravity. Only one start keeps the lead.
puzzle: win in 3
