SELECT refuse('There is no item ' || :item) WHERE NOT EXISTS (SELECT 1 FROM item WHERE code = :item);
UPDATE item SET on_hand = on_hand - :quantity WHERE code = :item;
