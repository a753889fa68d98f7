7 8
x
        
        
        
  *  *  
        
        
*      *
gravity: on
about: Pieces fall past the forbidden cells, which cut lines and upset the count of odd and even rows.
