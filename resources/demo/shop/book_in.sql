-- An item's first delivery adds it to the stock file.
INSERT INTO item (stock_code, description, department, price, on_hand)
VALUES (:stock_code, :description, :department, :price, :quantity)
ON CONFLICT (stock_code) DO UPDATE SET on_hand = on_hand + excluded.on_hand, price = excluded.price;
