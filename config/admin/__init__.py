"""The pages under /admin/, for whoever runs the site."""
