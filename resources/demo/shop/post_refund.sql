SELECT refuse('Item ' || :stock_code || ' has not been booked in')
WHERE NOT EXISTS (SELECT 1 FROM item WHERE stock_code = :stock_code);

-- Damaged goods do not go back on the shelf.
UPDATE item
SET on_hand = on_hand + iif(:reason = 'Damaged', 0, :quantity),
    takings = takings - :quantity * :price
WHERE stock_code = :stock_code;

SELECT signal('goods-damaged', json_object('stock_code', :stock_code, 'quantity', :quantity))
WHERE :reason = 'Damaged';
