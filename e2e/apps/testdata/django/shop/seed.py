"""Creates the database, its one user and the shop's made-up records."""

from datetime import date, timedelta
from itertools import product

import django
from django.core.management import call_command

django.setup()

from django.contrib.auth.models import User

from .models import Customer, Order, Product

call_command("migrate", run_syncdb=True, verbosity=0)
User.objects.create_superuser("sam", "sam@example.com", "correct-horse")

names = product("Ada Bruno Chen Dara Emil Farah Goran Hana Ivo Jun".split(), "Alder Brook Castro Dietz Egan Frost".split())
customers = Customer.objects.bulk_create(
    Customer(name=f"{first} {last}", email=f"{first}.{last}@example.com".lower(), phone=f"555-{1000 + i * 137}", city=["Lima", "Oslo", "Pune", "Turin"][i % 4])
    for i, (first, last) in enumerate(names)
)
Product.objects.bulk_create(
    Product(name=f"{material} {thing}", price=12 + i * 3.5)
    for i, (material, thing) in enumerate(product(["Brass", "Oak", "Steel"], ["lamp", "shelf", "stool", "tray"]))
)
Order.objects.bulk_create(
    Order(number=1001 + i, customer=customers[i * 7 % 60], status=["Open", "Shipped", "Open", "Shipped", "Returned"][i % 5], placed=date(2025, 1, 6) + timedelta(days=i * 3))
    for i in range(90)
)
