SELECT refuse('Item ' || :stock_code || ' has not been booked in')
WHERE NOT EXISTS (SELECT 1 FROM item WHERE stock_code = :stock_code);

SELECT refuse('There is no account ' || :account)
WHERE :account IS NOT NULL AND NOT EXISTS (SELECT 1 FROM account WHERE id = :account);

UPDATE item SET on_hand = on_hand - :quantity, takings = takings + :quantity * :price
WHERE stock_code = :stock_code;

UPDATE account SET balance = balance + :quantity * :price WHERE id = :account;
